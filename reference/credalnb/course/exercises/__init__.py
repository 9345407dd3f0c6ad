"""How each exercise is marked: one module to a chapter, named as the chapter less its number."""
