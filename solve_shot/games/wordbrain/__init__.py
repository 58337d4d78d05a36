"""wordbrain"""
