"""The habits and forms in which students hand in a script. Each turns a stem and its code into files."""

import textwrap

from tests.intake.documents import knitr, marimo, marimo_cell, notebook


def script(before="", after=""):
    return lambda stem, code: {f"{stem}.py": f"{before}\n{code}\n{after}\n"}


def cells(before=(), after=()):
    return lambda stem, code: {f"{stem}.ipynb": notebook(*before, code, *after)}


def colab_export(stem, code):
    commented = "".join(f"# {line}\n" for line in ["%%time", *code.splitlines()])
    head = "from google.colab import drive\ndrive.mount('/content/drive')\n!pip install numpy\n\n"
    note = "# Commented out IPython magic to ensure Python compatibility.\n"
    return {f"{stem}.py": f'"""{stem}.ipynb"""\n{head}{note}{commented}\nprint("done")\n'}


def jupyter_export(stem, code):
    magic = "get_ipython().run_line_magic('matplotlib', 'inline')"
    return {f"{stem}.py": f"# In[1]:\n{magic}\nget_ipython().run_cell_magic('time', '', {code!r})\n"}


def under_main(stem, code):
    body = textwrap.indent(code, "    ")
    return {f"{stem}.py": f"if __name__ == '__main__':\n    n = int(input())\n{body}\n"}


def in_package(stem, code):
    return {
        "project/src/course/__init__.py": "",
        f"project/src/course/{stem}.py": f"from .inner.{stem}_code import *\nfrom course.inner import shared\n",
        f"project/src/course/inner/{stem}_code.py": f"from .. import inner\n{code}\nopen('C:/absent.txt')\n",
        "project/src/course/inner/shared.py": "",
    }


def run_from_notebook(stem, code):
    return {f"{stem}.ipynb": notebook(f"%run ./{stem}_code.py"), f"{stem}_code.py": code}


def pasted_session(stem, code):
    lines = [("... " if line[:1].isspace() else ">>> ") + line for line in code.splitlines()]
    return {f"{stem}.ipynb": notebook("\n".join(lines))}


def rerun_out_of_order(stem, code):
    return {f"{stem}.ipynb": notebook(code, "def run(*_):\n    raise NotImplementedError", counts=[5, 2])}


def quarto(stem, code):
    chunks = [("python", f"#| label: work\n#| echo: true\n{code}"), ("python", "#| eval: false\nrun = None")]
    return {f"{stem}.qmd": knitr(*chunks)}


def r_markdown(stem, code):
    return {f"{stem}.Rmd": knitr(("r setup, include=FALSE", "library(reticulate)"), ("python", code))}


def in_marimo(stem, code):
    shown = marimo_cell("mo.md(f'{run}')", takes="mo, run")
    cells = [shown, marimo_cell(code, gives="(run,)"), marimo_cell("import marimo as mo", gives="(mo,)")]
    return {f"{stem}.py": marimo(*cells)}


HABITS = {
    "local path": script(before="import numpy\ndata = numpy.loadtxt('C:/Users/sample/data.txt')"),
    "input": script(after="name = input('Name: ')\nprint(name)"),
    "exit": script(after="import sys\ndef main():\n    return 0\nsys.exit(main())"),
    "hard exit": script(before="import os\nos._exit(0)"),
    "unittest": script(after="import unittest\nunittest.main()"),
    "absent package": script(before="import absent_package as extra"),
    "syntax error elsewhere": script(after="def unfinished(:\n    pass"),
    "rewrapped output": script("import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach(), 'utf-8')"),
    "names reused in a script": script(after="range = len = np = sum = 0"),
    "under main": under_main,
    "notebook": cells(["%matplotlib inline\n!pip install numpy"], ["display(run)\nrun(*absent)"]),
    "names reused in a notebook": cells(after=["range = len = np = sum = 0\ndef sgn(z):\n    return 7"]),
    "cells out of order": rerun_out_of_order,
    "pasted session": pasted_session,
    "run from a notebook": run_from_notebook,
    "Colab export": colab_export,
    "Jupyter export": jupyter_export,
    "package": in_package,
    "Quarto": quarto,
    "R Markdown": r_markdown,
    "marimo": in_marimo,
    "notebook called .py": lambda stem, code: {f"{stem}.py": notebook(code)},
}
