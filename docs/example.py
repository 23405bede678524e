"""Tunes PLML on the wines, explains one answer, and saves the model for the window."""

import numpy as np
from plml import PLMLClassifier
from sklearn.datasets import load_wine
from sklearn.model_selection import GridSearchCV, train_test_split

X, y = load_wine(return_X_y=True, as_frame=True)
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=1)

search = GridSearchCV(PLMLClassifier(), {"method": ["euclidean", "lmnn", "plml"], "k": [1, 5]}).fit(X_train, y_train)
model = search.best_estimator_
print(f"{search.best_params_} scores {model.score(X_test, y_test):.1%} on {len(X_test)} held-out rows.")

wine = X_test.iloc[:1]
distances, rows = model.kneighbors(wine, 1)
step = X_train.iloc[rows[0, 0]].to_numpy() - wine.to_numpy()[0]
parts = step * (model.metric_at(wine)[0] @ step)
print(f"The first test wine is {distances[0, 0]:.2f} from its neighbour, mostly by {X.columns[np.argmax(parts)]}.")

model.save("wine.plml")
