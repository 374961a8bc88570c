"""Renders templates with real Jinja2, for the differential tests.

Reads {"vars", "memory", "templates"} as JSON and writes one {"text"} or
{"error"} for each template.
"""

import json
import sys
import unicodedata
import warnings

import jinja2

warnings.simplefilter("ignore")
job = json.load(sys.stdin.buffer)
environment = jinja2.Environment(undefined=jinja2.StrictUndefined, autoescape=False)
context = {**job["memory"], "vars": job["vars"]}
# Lets a test pass over characters that are newer than this Python.
environment.tests["assigned"] = lambda char: unicodedata.category(char) != "Cn"


def render(template):
    try:
        return {"text": environment.from_string(template).render(context)}
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}


json.dump([render(template) for template in job["templates"]], sys.stdout)
