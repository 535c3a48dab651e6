patchbay pull
patchbay test
