"""Writes the users, the departments, the employees and the assets into office.db."""

from datetime import date

from office import Asset, Department, Employee, app, builder, db

# Name, department, start date, remote.
EMPLOYEES = [
    ("Ada Marsh", "Finance", "2018-02-05", False),
    ("Ben Okafor", "Sales", "2019-06-17", False),
    ("Clara Voss", "Design", "2020-01-13", True),
    ("Dev Patel", "Support", "2020-09-01", False),
    ("Elin Brook", "Sales", "2021-03-22", True),
    ("Farid Stone", "Design", "2021-08-09", False),
    ("Greta Lund", "Support", "2022-02-14", True),
    ("Hugo Reyes", "Finance", "2022-05-30", False),
    ("Iris Tanaka", "Sales", "2022-11-07", False),
    ("Jonas Field", "Support", "2023-04-03", False),
    ("Kira Novak", "Design", "2023-10-16", True),
    ("Leo Winter", "Sales", "2024-01-08", False),
]
ASSETS = [
    ("Laptop", 1200, "Ben Okafor"),
    ("Drawing tablet", 350, "Clara Voss"),
    ("Monitor", 280, "Clara Voss"),
    ("Headset", 60, "Dev Patel"),
    ("Standing desk", 540, "Ada Marsh"),
    ("Projector", 700, None),
]

with app.app_context():
    for login, first, last, role in [("admin", "Ada", "Marsh", "Admin"), ("ben", "Ben", "Okafor", "Public")]:
        assert builder.sm.add_user(login, first, last, f"{login}@example.test", builder.sm.find_role(role), "test-password-1")
    names = ["Sales", "Design", "Support", "Finance", "Research"]
    departments = {name: Department(name=name, floor=floor) for floor, name in enumerate(names, 1)}
    db.session.add_all(departments.values())
    people = {
        name: Employee(
            name=name,
            email=f"{name.split()[0].lower()}@example.test",
            department=departments[department],
            start_date=date.fromisoformat(start),
            remote=remote,
            notes="",
        )
        for name, department, start, remote in EMPLOYEES
    }
    db.session.add_all(people.values())
    db.session.add_all(Asset(name=name, price=price, employee=people.get(owner)) for name, price, owner in ASSETS)
    db.session.commit()
