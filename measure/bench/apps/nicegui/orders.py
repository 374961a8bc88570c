"""An order desk whose every input goes to the server over a WebSocket. Each visit has data of its own."""

import sys

from nicegui import ui

PRICES = {"Teapot": 24, "Kettle": 40, "Mug": 8, "Strainer": 5}
COLUMNS = [{"name": name, "label": name.title(), "field": name, "align": "left"} for name in ("customer", "product", "delivery")]


@ui.page("/", title="Order desk")
def desk():
    orders = [
        {"customer": customer, "product": product, "delivery": "Standard"}
        for customer, product in [("Ben", "Kettle"), ("Clara", "Mug"), ("Dev", "Mug")]
    ]

    def show():
        table.rows = [order for order in orders if search.value.lower() in order["customer"].lower()]
        total.text = f"Total: ${sum(PRICES[order['product']] for order in orders)}"

    def add():
        if not customer.value:
            problem.text = "A customer is needed"
            return
        orders.append({"customer": customer.value, "product": product.value, "delivery": "Express" if express.value else "Standard"})
        problem.text = customer.value = ""
        show()

    def clear():
        orders.clear()
        dialog.close()
        show()

    with ui.header():
        ui.label("Order desk")
    with ui.tabs() as tabs:
        ui.tab("Orders")
        ui.tab("Settings")
    with ui.tab_panels(tabs, value="Orders").classes("w-full"):
        with ui.tab_panel("Orders"):
            with ui.row().classes("items-center"):
                customer = ui.input("Customer")
                product = ui.select(list(PRICES), label="Product", value="Mug").classes("w-40")
                express = ui.checkbox("Express")
                ui.button("Add order", on_click=add)
                ui.button("Clear all", on_click=lambda: dialog.open())
            problem = ui.label()
            search = ui.input("Search", on_change=show)
            table = ui.table(columns=COLUMNS, rows=[], row_key="customer")
            total = ui.label()
        with ui.tab_panel("Settings"):
            shop = ui.input("Shop name")
            ui.button("Save", on_click=lambda: ui.notify(f"Saved {shop.value}"))
    with ui.dialog() as dialog, ui.card():
        ui.label("Remove every order?")
        with ui.row():
            ui.button("Remove", on_click=clear)
            ui.button("Keep", on_click=dialog.close)
    show()


ui.run(host="127.0.0.1", port=int(sys.argv[1]), reload=False, show=False)
