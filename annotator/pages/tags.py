"""Filters and tags that every template has."""

from typing import Any

from django import template
from django.forms.renderers import TemplatesSetting
from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from annotator.core.validation import storable
from annotator.corpus.mapping.languages import language_name
from annotator.corpus.mapping.times import moment
from annotator.experiments.downloads import shown
from annotator.labeling.models import Ruling, Vote
from annotator.labeling.outcome import Label
from annotator.pages.comfort import for_scripts
from annotator.pages.navigation import study_tabs
from annotator.studies.models import Codebook

register = template.Library()
register.simple_tag(static, name="static")
register.filter(study_tabs)
register.filter(moment)
register.filter(storable)
register.filter(shown)

_markdown = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"])


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


@register.simple_tag(name="comfort_settings")
def get_comfort_settings(request: Any) -> dict[str, Any]:
    """Return the member's well-being settings for scripts, read once for each request."""
    if not hasattr(request, "comfort_settings"):
        request.comfort_settings = for_scripts(request.member)
    return request.comfort_settings


@register.filter
def markdown(text: str) -> SafeString:
    """HTML in the text is escaped, and links stay as they were typed."""
    return mark_safe(_markdown.render(text))


@register.filter
def as_written(text: str) -> str:
    """Twitter escapes these three, and nothing else."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


@register.filter
def tenths(share: float) -> str:
    return f"{share:z.1%}"


@register.filter
def kappa(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"


@register.filter
def p_value(p: float) -> str:
    return "< 0.0001" if p < 0.0001 else f"{p:.2g}"


@register.filter
def answer(label: str) -> str:
    return {"positive": "Yes", "negative": "No", "unsure": "Unsure"}[label]


@register.filter
def setting(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (", ".join(value) if isinstance(value, list) else str(value)) or "none"


@register.filter
def pairs(named: dict[str, object]) -> list[tuple[str, object]]:
    """A template would take `named.items` for the entry called "items"."""
    return list(named.items())


@register.filter
def ticked(answers: dict[str, int] | None) -> list[str]:
    return [name for name, is_ticked in (answers or {}).items() if is_ticked]


def describe_answer(answer_row: Vote | Ruling, codebook: Codebook) -> str:
    """Return a stored vote's or ruling's label, with its sub-categories if it has any."""
    description = answer(answer_row.label)
    if answer_row.label == Label.POSITIVE and codebook.subcategories:
        description += f". {in_words(answer_row.subcategories, codebook)}"
    return description


@register.filter
def in_words(answers: dict[str, int] | None, codebook: Codebook) -> str:
    if answers is None:
        return "Not asked for the kinds"
    titles = {it["name"]: it["title"] for it in codebook.subcategories}
    said = ", ".join(titles.get(name, name) for name in ticked(answers)) or "None of the kinds"
    not_asked = ", ".join(title for name, title in titles.items() if name not in answers)
    return f"{said} (not asked: {not_asked})" if not_asked else said


register.filter(language_name)
