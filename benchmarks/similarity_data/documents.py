"""The synthetic classes' scripts in the form that the comparison takes."""

from collections.abc import Mapping

from grader.languages.notebooks import language_of
from grader.similarity.reading import Document


def documents(scripts: Mapping[str, str]) -> list[Document]:
    found = []
    for name, text in scripts.items():
        if language := language_of(name, b""):
            found.append(Document(name, language, {name: text}))
    return found


def class_documents(students: Mapping[str, Mapping[str, str]]) -> dict[str, list[Document]]:
    return {student: documents(scripts) for student, scripts in students.items()}
