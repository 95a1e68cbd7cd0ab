"""The results folder. Every later version must read what this one writes."""
