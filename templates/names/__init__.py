"""Rules for the names in the data: their usual capitals, and which of them people ask about."""
