import os

config.build_folder = os.path.dirname(__file__)
lit_config.load_config(config, os.path.join(config.build_folder, "../../test/lit.cfg.py"))
