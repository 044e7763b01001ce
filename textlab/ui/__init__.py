"""What the pages share: state, caches and widgets."""
