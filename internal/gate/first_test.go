package gate

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// These first checks were written after most of the rules, for a board, an invoice and a chat.
func TestFirstChecksInApps(t *testing.T) {
	const (
		kanban  = `<main><section><h2>Todo</h2><div class=card><h4>Fix login</h4><span class=tag>Bug</span></div><div class=card><h4>Write docs</h4><span class=tag>Chore</span></div></section><section><h2>Done</h2><div class=card><h4>Ship it</h4><span class=tag>Release</span></div></section></main>`
		invoice = `<main><h1>Invoice 1042</h1><table><thead><tr><th>Item<th>Qty<th>Amount<tbody><tr><td>Hosting<td><input value=2 aria-label=Qty><td>€40,00<tr><td>Support<td><input value=1 aria-label=Qty><td>€15,00<tfoot><tr><td colspan=2>Total<td>€55,00</table><p>Status: <b>Not sent</b></main><footer>Paid plans from €5</footer>`
		tiles   = `<div class=stats><div class=stat><div>Users</div><div>120</div></div><div class=stat><div>Orders</div><div>7</div></div></div>`
		chat    = `<ul><li><b>Ann</b> <p>Hello Bob</p><li><b>Bob</b> <p>Hi there</p></ul>`
		icons   = `<table><tr><th>Name<th>Active<tr><td>Ada<td><img alt=True width=9 height=9><tr><td>Bob<td><img alt=False width=9 height=9></table>`
		tabs    = `<div role=tablist><button role=tab aria-selected=true>One</button><button role=tab aria-selected=false>Two</button></div><div style="overflow:hidden;width:200px"><div style="display:flex;width:400px"><p style="width:200px">First pane</p><p style="width:200px">Second pane</p></div></div>`
		shadow  = `<x-a><template shadowrootmode=open><ul><li>Ada <b>Admin</b><li>Bob <b>Guest</b></ul></template></x-a>`
	)
	right := []gateCase{
		{reason: "card tag", sentence: `the "Fix login" card is tagged "Bug"`, page: kanban, code: `await expect(ui.item('Fix login')).toShow('Bug');`},
		{reason: "section", sentence: `Done shows "Ship it"`, page: kanban, code: `await expect(ui.section('Done')).toShow('Ship it');`},
		{reason: "section absent", sentence: `Done does not show "Fix login"`, page: kanban, code: `await expect(ui.section('Done')).not.toShow('Fix login');`},
		{reason: "section count", sentence: `Todo has 2 cards`, page: kanban, code: `await expect(ui.section('Todo').locator('.card')).toHaveCount(2);`},
		{reason: "section item", sentence: `"Write docs" is in Todo`, page: kanban, code: `await expect(ui.section('Todo').locator(ui.item('Write docs'))).toBeShown();`},
		{reason: "qty field", sentence: `the Qty of Hosting is 2`, page: invoice, code: `await expect(ui.cell({row:'Hosting',column:'Qty'})).toRead('2');`},
		{reason: "qty field, by Playwright", sentence: `the Qty of Hosting is 2`, page: invoice, code: `await expect(ui.row('Hosting').getByLabel('Qty')).toHaveValue('2');`},
		{reason: "footer total", sentence: `Total is "€55,00"`, page: invoice, code: `await expect(ui.value('Total')).toRead('€55,00');`},
		{reason: "euro limit", sentence: `the Amount of Support is below 20`, page: invoice, code: `await expect(ui.cell({row:'Support',column:'Amount'})).toMeasure({lessThan:20});`},
		{reason: "not sent", sentence: `Status is "Not sent"`, page: invoice, code: `await expect(ui.value('Status')).toRead('Not sent');`},
		{reason: "status is not", sentence: `Status is not "Sent"`, page: invoice, code: `await expect(ui.value('Status')).not.toRead('Sent');`},
		{reason: "heading number", sentence: `the heading names invoice 1042`, page: invoice, code: `await expect(page.getByRole('heading')).toShow('Invoice 1042');`},
		{reason: "tile", sentence: `Orders is 7`, page: tiles, code: `await expect(ui.value('Orders')).toRead('7');`},
		{reason: "chat", sentence: `Ann says "Hello Bob"`, page: chat, code: `await expect(ui.item('Ann')).toShow('Hello Bob');`},
		{reason: "chat page", sentence: `the page shows "Hello Bob"`, page: chat, code: `await expect(page).toShow('Hello Bob');`},
		{reason: "icon", sentence: `the Active of Bob is "False"`, page: icons, code: `await expect(ui.cell({row:'Bob',column:'Active'})).toRead('False');`},
		{reason: "icon, by Playwright", sentence: `the Active of Bob is "False"`, page: icons, code: `await expect(ui.row('Bob').getByAltText('False')).toBeVisible();`},
		{reason: "slid pane absent", sentence: `the page does not show "Second pane"`, page: tabs, code: `await expect(page).not.toShow('Second pane');`},
		{reason: "shadow", sentence: `Ada is an "Admin"`, page: shadow, code: `await expect(ui.item('Ada')).toShow('Admin');`},
		{reason: "two values on page", sentence: `the page shows "Hosting" and "Support"`, page: invoice, code: `await expect(page).toShow('Hosting'); await expect(page).toShow('Support');`},
	}
	wrong := []gateCase{
		{reason: "wrong: card tag", sentence: `the "Fix login" card is tagged "Chore"`, page: kanban, code: `await expect(ui.item('Fix login')).toBeShown(); await expect(ui.section('Todo')).toShow('Chore');`},
		{reason: "wrong: section", sentence: `Done shows "Fix login"`, page: kanban, code: `await expect(page).toShow('Fix login');`},
		{reason: "wrong: other section", sentence: `the Done section shows "Fix login"`, page: kanban, code: `await expect(ui.section('Todo')).toShow('Fix login');`},
		{reason: "wrong: section absent", sentence: `Todo does not show "Fix login"`, page: kanban, code: `await expect(ui.section('Done')).not.toShow('Fix login');`},
		{reason: "wrong: qty", sentence: `the Qty of Support is 2`, page: invoice, code: `await expect(page.getByLabel('Qty').first()).toRead('2');`},
		{reason: "wrong: status footer", sentence: `Status is "Paid"`, page: invoice, code: `await expect(page).toShow('Paid');`},
		{reason: "wrong: status sent", sentence: `Status is "sent"`, page: invoice, code: `await expect(ui.value('Status')).toRead(/sent/);`},
		{reason: "wrong: total", sentence: `Total is "€40,00"`, page: invoice, code: `await expect(page.getByRole('table')).toShow('€40,00');`},
		{reason: "wrong: tile", sentence: `Orders is 120`, page: tiles, code: `await expect(ui.value('Users')).toRead('120');`},
		{reason: "wrong: tile limit", sentence: `Orders is more than 100`, page: tiles, code: `await expect(ui.value('Users')).toMeasure({moreThan:100});`},
		{reason: "wrong: chat", sentence: `Ann says "Hi there"`, page: chat, code: `await expect(page.getByRole('listitem')).toShow('Hi there');`},
		{reason: "wrong: icon absent", sentence: `the Active column does not contain "False"`, page: icons, code: `await expect(page.getByRole('table')).not.toContainText('False');`},
		{reason: "wrong: icon row", sentence: `the Active of Bob is "True"`, page: icons, code: `await expect(ui.column('Active')).toShow('True');`},
		{reason: "wrong: slid pane", sentence: `the page shows "Second pane"`, page: tabs, code: `expect(await page.locator('body').innerText()).toContain('Second pane');`},
		{reason: "wrong: shadow", sentence: `Bob is an "Admin"`, page: shadow, code: `await expect(page).toShow('Admin');`},
		{reason: "wrong: or", sentence: `Bob is an "Admin"`, page: shadow, code: `await expect(ui.item('Bob').or(ui.item('Ada'))).toShow('Admin');`},
		{reason: "wrong: every not", sentence: `no row shows "Hosting"`, page: invoice, code: `await expect(ui.row()).not.toShow('Hosting', {every:true});`},
		{reason: "wrong: not read", sentence: `the page does not show "Hosting"`, page: invoice, code: `await expect(page.locator('body')).not.toRead('Hosting');`},
	}
	for i, c := range append(right, wrong...) {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			err := c.judge(t, true)
			require.True(t, err == nil || isVerdict(err), "%v", err)
			require.Equal(t, i < len(right), err == nil, "%v", err)
		})
	}
}
