"""What two pages have in common: the race (Race and Fit) and the point editor (Fit and SVM)."""
