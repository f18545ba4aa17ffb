"""The Bayes tab."""

VIEWS = (
    ("posterior", "Prior and posterior", "PosteriorView"),
    ("more_data", "More data", "MoreDataView"),
    ("description", "Likelihood and description length", "DescriptionView"),
    ("rule", "Bayes' rule", "RuleView"),
)
