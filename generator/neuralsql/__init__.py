"""The NeuralSQL interpreter, and the answerers that implement `func_vqa`.

NeuralSQL is SQL with one more function, `func_vqa(question, id)`, which does visual question
answering (VQA) on a chest X-ray. Like `generator.runner`, this package shares no query or answer
logic with the batch engine.
"""
