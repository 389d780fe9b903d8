"""The plain recipe that the app is measured against. It shares no code with the app."""
