title: My course
# Students' work is saved under this id, so keep it once they have begun.
id: starter

# language: en
# accent: "#0b7568"
# logo: logo.svg
# stylesheet: extra.css
