"""Active learning (Antonucci, Corani and Gabaglio 2012): which row should be labelled next?"""
