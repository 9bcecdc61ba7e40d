"""The synthetic classes' scripts in the form that the comparison takes."""

from collections.abc import Mapping

from grader.similarity.reading import Document
from grader.workers.catalogue import NAMES, runtime_for


def documents(scripts: Mapping[str, str]) -> list[Document]:
    found = []
    for name, text in scripts.items():
        if runtime := runtime_for(name, b"", NAMES):
            found.append(Document(name, runtime, {name: text}))
    return found


def class_documents(students: Mapping[str, Mapping[str, str]]) -> dict[str, list[Document]]:
    return {student: documents(scripts) for student, scripts in students.items()}
