"""Index calculus, from genus 3 on."""
