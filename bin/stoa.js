#!/usr/bin/env node
import '../dist/backend/cli/main.js';
