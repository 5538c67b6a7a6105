module werscore.invalid/werscore

go 1.24
