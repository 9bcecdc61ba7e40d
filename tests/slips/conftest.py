import pytest


@pytest.fixture
def course(course):
    course.slips = True
    return course
