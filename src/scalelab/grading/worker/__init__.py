"""The program that runs a submission. It reports in lines of JSON, and is watched from outside."""
