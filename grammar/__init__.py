"""Text into typed clauses with source spans. `grammar.parsing.parse` is the way in."""
