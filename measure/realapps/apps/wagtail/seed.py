import datetime
import io

from django.contrib.auth.models import Group, User
from django.core.files.base import ContentFile
from django.core.files.images import ImageFile
from home.models import ArticlePage, Author, HomePage
from PIL import Image as Picture
from wagtail.contrib.redirects.models import Redirect
from wagtail.documents.models import Document
from wagtail.images.models import Image

admin = User.objects.create_superuser(
    "admin", "admin@example.test", "test-password-1", first_name="Ada", last_name="Marsh"
)
authors = []
for first, last, group in [("Ben", "Okafor", "Editors"), ("Clara", "Voss", "Moderators"), ("Dev", "Patel", "Editors")]:
    email = f"{first.lower()}@example.test"
    user = User.objects.create_user(first.lower(), email, "test-password-1", first_name=first, last_name=last)
    user.groups.add(Group.objects.get(name=group))
    authors.append(Author.objects.create(name=f"{first} {last}", email=email))


def add(parent, title, intro, live=True, **fields):
    page = ArticlePage(title=title, intro=intro, body="<p>Ask at the counter for more.</p>", live=False, owner=admin, **fields)
    parent.add_child(instance=page)
    revision = page.save_revision(user=admin)
    if live:
        revision.publish(user=admin)
    page.refresh_from_db()
    return page


home = HomePage.objects.get()
about = add(home, "About us", "A small bakery by the harbour.")
add(home, "Contact", "Open Tuesday to Sunday.")
blog = add(home, "Blog", "News and recipes.")
for i, (title, intro, category, live) in enumerate([
    ("Sourdough basics", "Flour, water, salt and time.", "Recipe", True),
    ("Rye bread", "Dark and dense.", "Recipe", True),
    ("New opening hours", "We now open at seven.", "News", True),
    ("Summer fair", "Find us at stall twelve.", "Event", True),
    ("Winter menu", "Spiced buns are back.", "News", False),
]):
    add(blog, title, intro, live, category=category, author=authors[i % 3], date=datetime.date(2025, i + 1, 10))

for title, colour in [("Shop front", "steelblue"), ("Loaf", "peru"), ("Oven", "firebrick")]:
    data = io.BytesIO()
    Picture.new("RGB", (400, 300), colour).save(data, "PNG")
    Image.objects.create(title=title, file=ImageFile(data, name=f"{colour}.png"))
for title in ["Price list", "Allergens"]:
    Document.objects.create(title=title, file=ContentFile(title.encode(), name=f"{title.lower()}.txt"))
Redirect.add_redirect("/about", about)
Redirect.add_redirect("/news", blog)
