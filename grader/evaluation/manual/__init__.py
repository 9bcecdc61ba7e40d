"""What a person is shown in order to mark a question."""
