# Solves Nim. Its arguments are the words for a win and a loss.
read -r cases
while [ "$cases" -gt 0 ]; do
    read -r _
    read -r heaps
    total=0
    for heap in $heaps; do total=$((total ^ heap)); done
    if [ "$total" -ne 0 ]; then echo "$1"; else echo "$2"; fi
    cases=$((cases - 1))
done
