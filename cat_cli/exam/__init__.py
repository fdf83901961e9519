"""The one step that live exams and studies both take."""
