from django.db import models
from wagtail.fields import RichTextField
from wagtail.models import Page
from wagtail.snippets.models import register_snippet


class HomePage(Page):
    pass


@register_snippet
class Author(models.Model):
    name = models.CharField(max_length=100)
    email = models.EmailField(blank=True)

    class Meta:
        ordering = ["name"]

    def __str__(self):
        return self.name


class ArticlePage(Page):
    date = models.DateField(null=True, blank=True)
    category = models.CharField(
        max_length=20, blank=True, choices=[(c, c) for c in ("News", "Recipe", "Event")]
    )
    author = models.ForeignKey(Author, null=True, blank=True, on_delete=models.SET_NULL)
    featured = models.BooleanField(default=False)
    intro = models.CharField(max_length=250, blank=True)
    body = RichTextField(blank=True)

    content_panels = Page.content_panels + ["date", "category", "author", "featured", "intro", "body"]
