"""The peer: Word weights as one would first write it, with Streamlit and Plotly Express."""

import plotly.express as px
import streamlit as st
from sklearn.feature_extraction.text import TfidfVectorizer

from textlab.data.corpora import load_corpus


@st.cache_resource
def fitted() -> TfidfVectorizer:
    return TfidfVectorizer().fit(load_corpus("demo")["text"])


st.title("Word weights")
sentence = st.text_input("Your sentence", "The movie was wonderful", live="80ms")
vectorizer = fitted()
row, columns = vectorizer.transform([sentence]).toarray()[0], vectorizer.vocabulary_
words = list(dict.fromkeys(vectorizer.build_analyzer()(sentence)))
weights = [row[columns[word]] if word in columns else 0.0 for word in words]
st.plotly_chart(px.bar({"word": words, "weight": weights}, x="word", y="weight"))
