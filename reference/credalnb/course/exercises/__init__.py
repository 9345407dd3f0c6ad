"""How each exercise is marked: one module to a chapter, named as the chapter less its number.

Each public function fills in the key of one exercise, when that exercise is first checked.
"""
