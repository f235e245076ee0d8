"""The Python that is put around a rule file. A program takes only the definitions that it needs.

A branch on `HAS` is settled when the program is written, and annotations are left out. All but `game` and `older` is
also translated to C++, so it keeps to the language of rule files.
"""
