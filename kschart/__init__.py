"""The charts by which credit-risk models are judged.

Names are imported when first used, so that numbers never wait for matplotlib.
"""

import lazy_loader

__version__ = "0.2.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
