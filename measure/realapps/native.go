package main

// This file stands in for what the browser draws outside the page: the list of a <select>, and dialogs.

import (
	"errors"

	"github.com/go-rod/rod"
)

const selectAt = `
	let select = document.elementFromPoint(x, y);
	for (let inner; (inner = select?.shadowRoot?.elementFromPoint(x, y)) && inner !== select; ) select = inner;
	select = select?.closest('select');
	if (!select) return 'no native dropdown is there';`

func choose(page *rod.Page, g gesture) error {
	return complaint(page, `(x, y, label) => {`+selectAt+`
		const option = [...select.options].find((o) => o.label.replace(/\s+/g, ' ').trim() === label);
		if (!option || option.disabled || select.disabled) return 'the dropdown offers no such option';
		select.focus();
		select.selectedIndex = option.index;
		for (const type of ['input', 'change']) select.dispatchEvent(new Event(type, { bubbles: true }));
		return '';
	}`, g.numbers[0], g.numbers[1], g.text)
}

// drawOptions lays a dropdown's list over the page, for one screenshot.
func drawOptions(page *rod.Page, g gesture) error {
	return complaint(page, `(x, y) => {`+selectAt+`
		const list = document.createElement('pre');
		list.id = 'realapps-options';
		list.popover = 'manual';
		list.style = 'font: 14px/20px sans-serif; color: black; background: white; border: 2px solid; padding: 8px; margin: auto';
		list.style.columnCount = Math.ceil(select.length / 33);
		list.textContent = [...select.options].map((o) => o.label).join('\n');
		document.documentElement.append(list);
		list.showPopover();
		return '';
	}`, g.numbers[0], g.numbers[1])
}

func eraseOptions(page *rod.Page) {
	_, _ = page.Eval(`() => document.querySelectorAll('#realapps-options').forEach((list) => list.remove())`) // the page may have left
}

// acceptNext answers in the page, since prettyplay dismisses a real dialog at once.
func acceptNext(page *rod.Page, answer string) error {
	_, err := page.Eval(`(answer) => {
		window.realappsRestore?.();
		const { alert, confirm, prompt } = window;
		const restore = (window.realappsRestore = () => { Object.assign(window, { alert, confirm, prompt }); delete window.realappsRestore; });
		window.alert = restore;
		window.confirm = () => (restore(), true);
		window.prompt = (_, preset) => (restore(), answer || preset || '');
	}`, answer)
	return err
}

// stopAccepting undoes an accept that met no dialog.
func stopAccepting(page *rod.Page) {
	_, _ = page.Eval(`() => window.realappsRestore?.()`) // the page may have left
}

// complaint runs a function that returns what is wrong, or "".
func complaint(page *rod.Page, js string, args ...any) error {
	got, err := page.Eval(js, args...)
	if err != nil {
		return err
	}
	if text := got.Value.Str(); text != "" {
		return errors.New(text)
	}
	return nil
}
