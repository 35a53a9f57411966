"""factwatch's methods: values in, values out. No network, database, clock or config."""
