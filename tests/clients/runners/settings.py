SECRET_KEY = "none"
