"""Budgets, approval and payments. docs/money.md gives the protocol."""
