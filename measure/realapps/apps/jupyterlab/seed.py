"""Writes the files and the settings into the current folder."""

import json
from pathlib import Path

from nbformat import v4, writes


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def notebook(title, *code):
    cells = [v4.new_markdown_cell(f"# {title}")] + [v4.new_code_cell(c) for c in code]
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    return writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))


write("files/sales.ipynb", notebook("Quarterly sales", "sales = [120, 80, 150, 50]", 'print("Total:", sum(sales))'))
write("files/greeting.ipynb", notebook("Greeting", 'print("Hello, " + "Ada")'))
write("files/README.md", "# Bakery figures\n\nNotebooks and data for the bakery.\n")
write("files/todo.txt", "Order flour\nCheck the oven\nSend invoices\n")
write("files/prices.py", "def with_tax(price):\n    return round(price * 1.2, 2)\n")
write("files/data/orders.csv", "id,item,count\n1,Baguette,12\n2,Rye bread,4\n3,Croissant,30\n")
write("files/data/shop.json", json.dumps({"name": "Harbour Bakery", "staff": ["Ada", "Ben", "Clara"]}))
write("files/archive/notes-2024.txt", "A good year.\n")
write(
    "config/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings",
    json.dumps({"fetchNews": "false", "checkForUpdates": False}),
)
# The check for a rebuild runs the package manager of the front end.
page = {"buildCheck": False, "buildAvailable": False}
write("config/jupyter_server_config.json", json.dumps({"ServerApp": {"tornado_settings": {"page_config_data": page}}}))
Path("home").mkdir()
