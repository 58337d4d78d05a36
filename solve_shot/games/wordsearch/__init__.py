"""wordsearch"""
