"""The appliance: it joins the rules to the devices, the disk and the command line."""
