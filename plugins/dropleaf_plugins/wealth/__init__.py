"""Wealth and jobs: ledgers, the shop, regular payments and work. A book supplies the prices, the pay and the dice."""

from dropleaf_plugins.wealth import sheet, shop, starting, statements  # noqa: F401  Importing registers them.
from dropleaf_plugins.wealth.jobs import Hunt, JobKind, JobOffer, Review, employ, pay_of
from dropleaf_plugins.wealth.ledger import Account, Credit, Job, Work, account_of, available, lines_of, post, spend
from dropleaf_plugins.wealth.money import Currency, currency
from dropleaf_plugins.wealth.plugin import plugin
from dropleaf_plugins.wealth.recurring import Recurring, add_recurring, stop_recurring

__all__ = [
    "Account",
    "Credit",
    "Currency",
    "Hunt",
    "Job",
    "JobKind",
    "JobOffer",
    "Recurring",
    "Review",
    "Work",
    "account_of",
    "add_recurring",
    "available",
    "currency",
    "employ",
    "lines_of",
    "pay_of",
    "plugin",
    "post",
    "spend",
    "stop_recurring",
]
