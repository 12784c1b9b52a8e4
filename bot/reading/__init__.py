"""What clauses mean, for any model: amounts, dates, chances, questions and their direction."""
