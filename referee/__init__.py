"""The rules of UNO Quatro, and what a change on the stand means. Pure: no pictures, clock or files."""
