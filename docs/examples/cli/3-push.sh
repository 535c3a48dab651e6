patchbay push
