"""boggle"""
