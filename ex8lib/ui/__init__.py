"""The widget plumbing that explorers and quizzes share. Nothing here knows any maths."""
