config = globals()["config"]
lit_config = globals()["lit_config"]

lit_config.load_config(config, f"{config.test_source_root}/cuda_api/lit.local.cfg.py")
