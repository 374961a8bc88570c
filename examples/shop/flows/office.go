package flows

// Office lists the flows of the back office. None has a sentence whose only
// job is to wait.
var Office = []Flow{
	office("Rename", func(play Player) {
		play.Step(`type "Leaf" into Shop name`)
		play.Step("click Rename")
		play.Expect(`the page does not show "Could not save"`)
	}),
	office("Refund", func(play Player) {
		play.Step("click Refund")
		play.Expect(`the page does not show "Refund declined"`)
	}),
	office("Refresh", func(play Player) {
		play.Step("click Refresh")
		play.Expect(`Takings is "$120.00"`)
	}),
	office("Filter", func(play Player) {
		play.Step(`type "Teapot" into Filter`)
		play.Expect(`there is a row with "Teapot"`)
	}),
	office("FilterAndDelete", func(play Player) {
		play.Step(`type "Teapot" into Filter`)
		play.Step("click Delete in the first row")
		play.Expect(`the page shows "Deleted Teapot"`)
	}),
	office("Notes", func(play Player) {
		play.Step(`type "Order more cups" into Notes`)
		play.Expect(`the page does not show "Could not save"`)
	}),
	office("Add", func(play Player) {
		play.Step(`type "Oolong" into New product`)
		play.Step("click Add")
		play.Expect(`there is a row with "Oolong"`)
		play.Expect("there are 7 rows")
	}),
	office("Delete", func(play Player) {
		play.Step(`click Delete in the row with "Strainer"`)
		play.Expect(`there is no row with "Strainer"`)
	}),
	office("Sundays", func(play Player) {
		play.Step("check Open on Sundays")
		play.Expect("Open on Sundays is checked")
	}),
	office("Load", func(play Player) {
		play.Expect(`the page does not show "Something went wrong"`)
	}),
	office("Report", func(play Player) {
		play.Step("click Send report")
		play.Expect(`the page shows "Report sent"`)
	}),
	office("Supplier", func(play Player) {
		play.Step(`type "leaf@example.com" into Email`)
		play.Step(`type "90210" into Postcode`)
		play.Step(`select "Courier" from Carrier`)
		play.Step("click Save")
		play.Expect(`the page shows "Saved"`)
	}),
}

func office(name string, run func(Player)) Flow {
	return Flow{name, func(play Player) {
		play.Step("open /office")
		run(play)
	}}
}
