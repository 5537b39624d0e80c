"""The data that the lessons run on: the shipped sets and the original exercise's files."""
