"""A library's back office. Usage: library.py old|new PORT DATA"""

import sys
from pathlib import Path

from flask import Flask, redirect
from flask_admin import Admin
from flask_admin.contrib.sqla import ModelView
from flask_sqlalchemy import SQLAlchemy

BOOKS = {
    "Jane Austen": [("Emma", 1815), ("Persuasion", 1817), ("Mansfield Park", 1814)],
    "Mary Shelley": [("Frankenstein", 1818), ("The Last Man", 1826)],
    "Herbert Wells": [("The Time Machine", 1895), ("Kipps", 1905)],
}

release, port, data = sys.argv[1:]
app = Flask(__name__)
app.config["SECRET_KEY"] = "benchmark"
app.config["SQLALCHEMY_DATABASE_URI"] = f"sqlite:///{Path(data).resolve()}/library.db"
db = SQLAlchemy(app)


class Author(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    name = db.Column(db.String(80), nullable=False, unique=True)

    def __str__(self):
        return self.name


class Book(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    title = db.Column(db.String(80), nullable=False)
    year = db.Column(db.Integer)
    shelf = db.Column(db.String(10))
    on_loan = db.Column(db.Boolean, default=False)
    author_id = db.Column(db.ForeignKey(Author.id))
    author = db.relationship(Author)


class BookView(ModelView):
    column_list = form_columns = ("title", "author", "year", "shelf", "on_loan")
    column_searchable_list = ("title",)
    column_filters = ("year", "title")
    column_editable_list = ("shelf",)
    can_view_details = can_export = True
    page_size = 5


class AuthorView(ModelView):
    create_modal = edit_modal = True


@app.get("/")
def home():
    return redirect("/admin/")


@app.get("/api/books")
def books():
    return {
        book.title: {
            "author": book.author and book.author.name,
            "year": book.year,
            "shelf": book.shelf,
            "on_loan": book.on_loan,
        }
        for book in Book.query
    }


@app.post("/api/reset")
def reset():
    Book.query.delete()
    Author.query.delete()
    for name, titles in BOOKS.items():
        author = Author(name=name)
        db.session.add_all(Book(title=t, year=y, shelf="A1", author=author) for t, y in titles)
    db.session.commit()
    return {}


# Release 2 dropped this argument together with the Bootstrap 2 and 3 templates.
options = {"template_mode": "bootstrap3"} if release == "old" else {}
admin = Admin(app, name="Library", **options)
admin.add_view(BookView(Book, db.session, name="Books", category="Catalogue"))
admin.add_view(AuthorView(Author, db.session, name="Authors", category="Catalogue"))

with app.app_context():
    db.create_all()
    reset()
app.run("127.0.0.1", int(port))
