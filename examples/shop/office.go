package shop

import (
	"encoding/json"
	"net/http"
	"strings"
)

// The back office is one page whose script does the work: it saves in the
// background, shows a change before the server agrees, and waits for a pause in
// typing. The server only answers it, and keeps nothing.
var officeDefects = []edit{
	{"save-fails", "saving the name is answered with an error"},
	{"refund-declined", "the second of a refund's two requests fails"},
	{"takings-lost", "Refresh replaces the takings with $0.00"},
	{"filter-loses", "the filter's answer leaves out what matches"},
	{"filter-wrong-row", "after filtering, Delete removes the product that used to be in that row"},
	{"autosave-fails", "the notes, which save themselves after a pause, are refused"},
	{"add-rolled-back", "a new product is shown at once, then refused and taken away"},
	{"added-twice", "a new product is shown at once, and again when the server answers"},
	{"delete-rolled-back", "a deleted product disappears at once, then comes back"},
	{"switch-rolled-back", "a ticked box is refused and unticked"},
	{"module-missing", "the script behind Send report never loads"},
	{"module-crashes", "that script loads late and shows an error"},
	{"postcode-cut", "Postcode keeps only four characters"},
	{"choice-reset", "Carrier jumps back to its first option"},
	{"email-twin", `Email is gone, and only "Backup email" is left`},
	{"button-twin", `"Save" is gone from the supplier, and only "Save draft" is left`},
}

// OfficeDefects lists the changes that break the back office, at /office. Most
// of them leave the page looking right for a moment.
func OfficeDefects() []Change { return changesOf(officeDefects) }

// refusedBy gives the defect that makes a call of the back office fail.
var refusedBy = map[string]Change{
	"name": "save-fails", "refund": "refund-declined", "notes": "autosave-fails",
	"add": "add-rolled-back", "delete": "delete-rolled-back", "open": "switch-rolled-back",
}

func (s *Shop) office(w http.ResponseWriter, r *http.Request) {
	s.render(w, r, "office", view{Page: s.matching("")})
}

func (s *Shop) matching(filter string) []string {
	names := []string{}
	for _, p := range catalogue {
		if filter == "" || strings.Contains(p.Name, filter) && !s.on("filter-loses") {
			names = append(names, p.Name)
		}
	}
	return names
}

func (s *Shop) officeCall(w http.ResponseWriter, r *http.Request) {
	var answer any
	switch call := r.PathValue("call"); {
	case s.on(refusedBy[call]):
		http.Error(w, "refused", http.StatusInternalServerError)
		return
	case call == "filter":
		answer = s.matching(r.FormValue("value"))
	case call == "takings" && s.on("takings-lost"):
		answer = Cents(0).String()
	case call == "takings":
		answer = Cents(12000).String()
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(answer) // it fails only when the browser has left
}
