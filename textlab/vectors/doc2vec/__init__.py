"""Doc2Vec: training with gensim, and repeatable inference."""
