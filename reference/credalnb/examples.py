"""The running example: six e-mails, small enough to work by hand."""

EMAIL_COLUMNS = ("offer", "signed", "class")

# Does it make an offer? Is it signed? The class comes last.
EMAILS = [
    ("no", "no", "ham"),
    ("no", "yes", "ham"),
    ("no", "no", "ham"),
    ("yes", "yes", "ham"),
    ("yes", "no", "spam"),
    ("yes", "no", "spam"),
]
