"""The fast loops: Numba in `cpu`, and their torch twins in `gpu`. Import them on first use."""
