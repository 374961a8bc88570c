"""An office directory: three models, with the views that Flask-AppBuilder generates for them."""

import os

from flask import Flask
from flask_appbuilder import AppBuilder, Model, ModelView
from flask_appbuilder.models.sqla.base import SQLA
from flask_appbuilder.models.sqla.interface import SQLAInterface
from sqlalchemy import Boolean, Column, Date, ForeignKey, Integer, String, Text
from sqlalchemy.orm import relationship


class Department(Model):
    __tablename__ = "department"
    id = Column(Integer, primary_key=True)
    name = Column(String(50), unique=True, nullable=False)
    floor = Column(Integer)

    def __repr__(self):
        return self.name


class Employee(Model):
    __tablename__ = "employee"
    id = Column(Integer, primary_key=True)
    name = Column(String(80), unique=True, nullable=False)
    email = Column(String(80))
    department_id = Column(Integer, ForeignKey("department.id"), nullable=False)
    department = relationship("Department")
    start_date = Column(Date)
    remote = Column(Boolean, default=False)
    notes = Column(Text)

    def __repr__(self):
        return self.name


class Asset(Model):
    __tablename__ = "asset"
    id = Column(Integer, primary_key=True)
    name = Column(String(80), nullable=False)
    price = Column(Integer)
    employee_id = Column(Integer, ForeignKey("employee.id"))
    employee = relationship("Employee")

    def __repr__(self):
        return self.name


class AssetView(ModelView):
    datamodel = SQLAInterface(Asset)
    list_columns = ["name", "price", "employee"]


class EmployeeView(ModelView):
    datamodel = SQLAInterface(Employee)
    list_columns = ["name", "email", "department", "start_date", "remote"]
    add_columns = edit_columns = show_columns = list_columns + ["notes"]
    page_size = 10
    related_views = [AssetView]


class DepartmentView(ModelView):
    datamodel = SQLAInterface(Department)
    list_columns = ["name", "floor"]
    related_views = [EmployeeView]


app = Flask(__name__)
app.config.update(
    APP_NAME="Lantern Works",
    SECRET_KEY="a-fixed-key-for-tests-and-nothing-else",
    SQLALCHEMY_DATABASE_URI="sqlite:///" + os.path.abspath("office.db"),
    FAB_PASSWORD_HASH_METHOD="pbkdf2:sha256:1000",  # quick logins
)
db = SQLA(app)
with app.app_context():
    # Only a new database needs its permissions written, which is slow.
    builder = AppBuilder(app, db.session, update_perms=not os.path.exists("office.db"))
    Model.metadata.create_all(db.engine)
    builder.add_view(EmployeeView, "Employees", icon="fa-user", category="Office")
    builder.add_view(DepartmentView, "Departments", icon="fa-building", category="Office")
    builder.add_view(AssetView, "Assets", icon="fa-laptop", category="Office")
